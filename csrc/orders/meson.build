# The hot loops of point counts and group orders: their libraries, and the headers that cffi reads.

orders_libraries = []
orders_headers = []
