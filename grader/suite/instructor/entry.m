% The entry file of a worker that runs the instructor's MATLAB functions. hosted.py describes its functions.
% matlab.py writes instructor_function, which gives a handle to a function and the names of its outputs.

function done = instructor_open()
  done = true;
end

function made = instructor_make(name, names, values)
  [target, outputs] = instructor_function(name);
  if numel(outputs) < 2
    made = target(values{:});
    return
  end
  results = cell(size(outputs));
  [results{:}] = target(values{:});
  made = cell2struct(results, outputs, 2);
end

function reply = instructor_examine(name, names, values, first)
  if first
    instructor_forget();
  end
  target = instructor_function(name);
  try
    target(values{:});  % with no output asked for, it may leave its own unset
  catch failure
    if isempty(failure.stack) || ~strcmp(failure.stack(1).name, 'assert')
      rethrow(failure);
    end
    % Unless the assertion has a message, this one holds the check's own code or the right values.
    reply.refusal = regexprep(failure.message, '^(assert .*failed|ASSERT errors for.*)$', '');
    return
  end
  reply = struct();
  if exist('ans', 'var') && ~instructor_is_nothing(ans)
    reply.value = ans;
  end
end

function nothing = instructor_is_nothing(value)
  % Only '' and []. An empty comparison is no verdict, and must not pass for one.
  nothing = (ischar(value) && isempty(value)) || (isnumeric(value) && isequal(size(value), [0, 0]));
end
