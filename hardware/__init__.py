"""Cameras, LEDs, buttons, buzzer and watchdog, and a simulated table to stand in for a real one."""
