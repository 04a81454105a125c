"""The routes and pages of the rooms: the phone, the host and the projector."""
