"""Simulated players, who play by the real rules on a simulated table and write down what they did."""
