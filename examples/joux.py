"""Joux, "A one round protocol for tripartite Diffie-Hellman": three parties, one message each.

For study only: the curve has at most about 80 bits of security, nothing is constant time, and the
messages are not authenticated.
"""

import hashlib
import secrets

from hecc import pairing

P = pairing.named("fan-gong-jao-329")


class Party:
    def __init__(self):
        self.secret = 1 + secrets.randbelow(P.order - 1)
        self.message = self.secret * P.g1, self.secret * P.g2

    def key(self, first, second):
        """pair(g1, g2) to the product of all three secrets, from the two others' messages."""
        value = P.pair(first[0], second[1])
        if value == 1:
            raise ValueError("a message is the neutral class, or pairs as one")
        return hashlib.sha256(b"%x" % (value**self.secret).to_integer()).hexdigest()


alice, bob, carol = Party(), Party(), Party()
keys = {
    "Alice": alice.key(bob.message, carol.message),
    "Bob": bob.key(carol.message, alice.message),
    "Carol": carol.key(alice.message, bob.message),
}
for name, key in keys.items():
    print(f"{name:6}{key}")
print("All three agree:", len(set(keys.values())) == 1)
