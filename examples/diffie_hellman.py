"""A Diffie-Hellman exchange in genus 3 over GF(2^61 - 1). For study: it is not constant time, and
this group has at most about 80 bits of security.
"""

import secrets
import time

import hecc

G = hecc.named_curve("sutherland-g3-61")
J = G.jacobian
print(f"Curve:    {G.curve}")
print(f"Group:    {G.name}, of prime order {G.order} ({G.order.bit_length()} bits)")
print(f"Backend:  {J.backend}, algorithm {J.algorithm}")

a, b = (1 + secrets.randbelow(G.order - 1) for _ in range(2))
start = time.perf_counter()
A, B = a * G.generator, b * G.generator
alice, bob = a * B, b * A
seconds = time.perf_counter() - start

if alice != bob:
    raise SystemExit("The two parties disagree.")
print(f"Agreed:   u = {alice.u}")
print(f"          v = {alice.v}")
print(f"Time:     {seconds * 1e6:.0f} microseconds for the four scalar multiplications")
