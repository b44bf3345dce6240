"""The methods that move a logarithm into a finite field."""
