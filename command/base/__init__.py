"""What every layer needs: errors, random numbers, geometry, compiling and shipped files."""
