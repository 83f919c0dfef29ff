"""Pure numerics on clean arrays."""
