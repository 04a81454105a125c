"""The learner: advice that reads the table, and leaves the safe mix as far as the evidence warrants."""
