"""The rules of Roulapik, in its race, cooperative and solo modes."""
