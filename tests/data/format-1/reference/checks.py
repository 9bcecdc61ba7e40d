def divides(n, result):
    if result < 2 or n % result:
        return "That is not a divisor above 1."
