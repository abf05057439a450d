"""The AI generals and lieutenants. They read a View and return orders."""
