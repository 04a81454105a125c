"""How much the rooms take. docs/rooms.md states the same limits."""

MAX_ROOMS = 100  # kept on one computer, finished or not
MAX_MEMBERS = 250  # in one room
MAX_JOINS = 1000  # to one room, counting the players who were removed
MAX_ROUNDS = 100
MAX_BIDS = 50_000  # a room that has this many starts no further round
LONGEST_NAME = 20
MIN_SECONDS = 5
MAX_SECONDS = 600
MAX_STALLS = 10  # this many in a row are a stand-off
LONGEST_WATCH = 20.0  # seconds that a screen waits for news before it asks again

# Each is a burst, and then so many a second. A whole class may share one address.
WRONG_CODES_FROM_ONE_ADDRESS = (100, 0.5)
WRONG_CODES_IN_ALL = (500, 2.0)
REQUESTS_WITH_ONE_KEY = (200, 20.0)
