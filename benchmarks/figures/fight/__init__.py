"""The studies of formed bodies of men in a fight, each on all eight facings and with a control."""
