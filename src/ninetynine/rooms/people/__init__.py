"""Who is who: joining, names and devices."""
