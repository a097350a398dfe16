"""The rules engine: pure and synchronous. A command and a state go in; an outcome or a refusal comes out."""
