"""Implements what the web package asks for, from the host and the journal."""
