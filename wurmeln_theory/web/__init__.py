"""The page: parse, call, answer in JSON. It holds no game logic, and the server remembers no game."""
