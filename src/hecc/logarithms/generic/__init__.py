"""The methods that work in any group: baby steps, rho and kangaroos."""
