"""Everything that is kept about games. The calls are the truth; the rest follows from them or helps vision."""
