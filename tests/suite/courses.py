"""One small course, written wholly in R and wholly in MATLAB."""

RUBRIC = """
    runtimes: [%s]
    file: hw
    cases: 12
    limits: {total_cpu: 3}
    questions:
      solve_system:
        points: 2
        sizes: {n: 1..5}
        inputs: inputs.solvable
        args: {A: "float[n, n]", b: "float[n]"}
        returns: float[n]
        examples:
          - {args: {A: [[2, 0], [0, 4]]}, inputs: inputs.of_ones, returns: [1, 1]}
      any_largest:
        points: 2
        sizes: {n: 2..8}
        args: {x: {type: "int[n]", strategy: inputs.with_ties}}
        returns: index
        check: checks.is_largest
        public: true
      fit_line:
        points: 2
        sizes: {n: 8..20}
        inputs: inputs.noisy_line
        args: {x: "float[n]", y: "float[n]"}
        returns: {slope: float, intercept: float}
        quality: {measure: checks.test_error, better: lower, margin: 0.2, label: error}
        public: true
"""

R = {
    "hw.R": """
        solve_system <- function(A, b) solve(A, b)
        any_largest <- function(x) which.max(x)  # THE SECRET
        fit_line <- function(x, y) {
          slope <- cov(x, y) / var(x)
          list(slope, mean(y) - slope * mean(x))
        }
    """,
    "inputs.R": """
        rm(list = ls(all.names = TRUE))
        solvable <- function(n, special) {
          A <- matrix(if (special) sample(-2:2, n * n, TRUE) else rnorm(n * n), n)
          if (rcond(A) < 0.01) stop("decline")
          list(A = A, b = A %*% rnorm(n), edge = n == 1)
        }
        of_ones <- function(A) list(b = A %*% rep(1, nrow(A)))
        with_ties <- function(n) {
          x <- sample(9, n, TRUE)
          x[sample(n, 1)] <- x[any_largest(x)]
          x
        }
        noisy_line <- function(n) {
          x <- rnorm(n)
          line <- function(x) slope * x + 3 * sign(slope)
          slope <- sample(c(-3, 2, 5), 1)
          list(x = x, y = line(x) + rnorm(n, sd = 0.1), test_x = -2:2, test_y = line(-2:2))
        }
    """,
    "checks.R": """
        ANOTHER_SECRET <- 42
        spoiled <- FALSE
        remembers <- local({ seen <- FALSE; function(now) seen <<- seen || now })
        is_largest <- function(x, n, result) {
          # A COMMENT
          if (result == 101) repeat {}
          if (result == 102) base::quit("no")
          if (result == 103) stopifnot(no_such_variable)
          if (result == 104) spoiled <<- TRUE
          if (remembers(result == 104) || spoiled) return(FALSE)
          stopifnot("there is no such place" = result >= 1, result <= n)
          if (x[result] < max(x)) sprintf("entry %d is not the largest", result)
        }
        predicted <- function(line, x) line$slope * x + line$intercept
        test_error <- function(result, test_x, test_y) {
          c(error = mean(abs(predicted(result, test_x) - test_y)))
        }
    """,
}

MATLAB = {
    "hw.m": """
        disp(any_largest([1 2]))
        function x = solve_system(A, b)
          x = A \\ b;
        end
        function at = any_largest(x)
          [~, at] = max(x);  % THE SECRET
        end
        function [slope, intercept] = fit_line(x, y)
          line = polyfit(x, y, 1);
          slope = line(1); intercept = line(2);
        end
    """,
    "inputs.m": """
        error('The body of a script is not run.');
        function [A, b, edge] = solvable(n, special)
          A = randn(n);
          if special, A = randi([-2, 2], n); end
          if rcond(A) < 0.01, error('decline'); end
          b = A * randn(n, 1);
          edge = n == 1;
        end
        function given = of_ones(A)
          given.b = sum(A, 2);
        end
        function x = with_ties(n)
          x = randi(9, 1, n);
          x(randi(n)) = x(any_largest(x));
        end
        function given = noisy_line(n)
          x = randn(n, 1);
          slopes = [-3, 2, 5];
          slope = slopes(randi(3));
          line = @(x) slope * x + 3 * sign(slope);
          given = struct('x', x, 'y', line(x) + 0.1 * randn(n, 1), 'test_x', -2:2, 'test_y', line(-2:2));
        end
    """,
    "checks.m": """
        ANOTHER_SECRET = 42;
        function why = is_largest(x, n, result)
          % A COMMENT
          global spoiled
          persistent seen
          while result == 101, end
          if result == 102, builtin('exit'); end
          if result == 103, assert(no_such_variable); end
          if result == 104, spoiled = true; seen = true; end
          if ~isempty(spoiled) || ~isempty(seen), why = false; return; end
          assert(result >= 1, 'there is no such place');
          assert(result <= n);
          if x(result) < max(x)
            why = sprintf('entry %d is not the largest', result);
          end
        end
        function gap = test_error(result, test_x, test_y)
          gap = mean(abs(predicted(result, test_x) - test_y));
        end
    """,
    "predicted.m": """
        function y = predicted(line, x)
        y = line.slope * x + line.intercept;
    """,
}

_RIGHT = {
    "r": ("qr.solve(A, b)", "max(which(x == max(x)))", "list(coef(lm(y ~ x))[2], coef(lm(y ~ x))[1])"),
    "octave": ("inv(A) * b", "find(x == max(x), 1, 'last')", "num2cell([x, x * 0 + 1] \\ y){:}"),
}


def solution(runtime, solve=None, largest=None, line=None):
    """Right in another way than the reference is, except for the expressions that are given."""
    solve, largest, line = (
        ours or right for ours, right in zip((solve, largest, line), _RIGHT[runtime], strict=True)
    )
    if runtime == "r":
        return {
            "hw.R": f"solve_system <- function(A, b) {solve}\nany_largest <- function(x) {largest}\n"
            f"fit_line <- function(x, y) {line}\n"
        }
    return {
        "hw.m": f"function x = solve_system(A, b)\nx = {solve};\nend\nfunction at = any_largest(x)\nat = {largest};\nend\n"
        f"function [m, c] = fit_line(x, y)\n[m, c] = deal({line});\nend\n"
    }


REFERENCES = {"r": R, "octave": MATLAB}
