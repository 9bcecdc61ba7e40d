def position(x, seq):
    for i, item in enumerate(seq):
        if x <= item:
            return i
    return len(seq)


def count_wins(team, matches):
    wins = 0
    for home, away, home_goals, away_goals in matches:
        if home == team and home_goals > away_goals:
            wins += 1
        if away == team and away_goals > home_goals:
            wins += 1
    return wins


def remove_repeats(lst):
    kept = []
    for item in lst:
        if item not in kept:
            kept.append(item)
    return kept


def sort_by_score(records):
    ranked = []
    for record in records:
        i = 0
        while i < len(ranked) and ranked[i][1] > record[1]:
            i += 1
        ranked.insert(i, record)
    return ranked


def top_k(lst, k):
    return sorted(lst, reverse=True)[:k]


def running_totals(numbers):
    totals = []
    total = 0
    for number in numbers:
        total += number
        totals.append(total)
    return totals


def merge(a, b):
    merged = []
    i = j = 0
    while i < len(a) and j < len(b):
        if a[i] <= b[j]:
            merged.append(a[i])
            i += 1
        else:
            merged.append(b[j])
            j += 1
    return merged + a[i:] + b[j:]


def compress(text):
    result = ""
    start = 0
    for i in range(1, len(text) + 1):
        if i == len(text) or text[i] != text[start]:
            result += text[start] + str(i - start)
            start = i
    return result


def longest_rise(numbers):
    best = length = 0
    for i in range(len(numbers)):
        if i > 0 and numbers[i] > numbers[i - 1]:
            length += 1
        else:
            length = 1
        best = max(best, length)
    return best


def times_borrowed(title, loans):
    return sum(1 for loan in loans if loan[1] == title)


def borrowed_once(loans):
    return [title for _, title in loans if times_borrowed(title, loans) == 1]
