"""Games that were written down: reading them, what each bid cost, and how their players bid."""
