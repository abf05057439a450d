"""Packs battles as jobs, and fights them on this machine's cores or on a cluster."""
