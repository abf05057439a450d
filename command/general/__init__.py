"""Officers' minds. They read a View and return orders."""
