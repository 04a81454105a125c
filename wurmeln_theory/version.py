__version__ = "2.0.0"
"""The release of this package.

Examples
--------
>>> major, minor, patch = wt.__version__.split(".")
>>> int(major) >= 1
True
"""
