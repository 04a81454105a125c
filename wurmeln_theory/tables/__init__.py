"""An answer for every state: backward induction, storage, the equilibrium, best replies and the certificate."""
