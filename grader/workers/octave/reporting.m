% What the driver tells of a call besides its result: errors with their places, and printing.

function fatal = grader_fail_call(names, failure, doubts)
  % If it failed for want of something that a step was to set, that step's failure is the one to tell.
  [cause, step, has_empty_global] = grader_failed_need(names);
  is_lacking = strcmp(failure.identifier, 'grader:unmade') || strcmp(failure.identifier, 'Octave:undefined-function');
  if ~isempty(cause) && (has_empty_global || is_lacking)
    has_place = ~isempty(grader_frames(cause.stack));
    fatal = grader_fail('error', cause, [grader_frames(failure.stack), {step}(~has_place)], doubts);
  else
    fatal = grader_fail('error', failure, {}, doubts);
  end
end

function fatal = grader_fail(kind, failure, outer_frames = {}, doubts = {})
  fault = grader_fault(kind, failure, outer_frames);
  grader_send_fault(fault, grader_extras({}, doubts));
  fatal = ~strcmp(fault.kind, 'error') || strcmp(failure.identifier, 'grader:gap');
end

function fault = grader_fault(kind, failure, outer_frames)
  [identifier, message, stack, notes] = deal(failure.identifier, failure.message, failure.stack, grader_opaque());
  message = __u8_validate__(message(1:min(end, 1500)));
  spot = regexp(message, '^(?:parse|syntax) error.*?line (\d+).*?file ([^\n]+)', 'tokens', 'once');
  undefined = regexp(message, '''(\w+)'' (?:undefined|not found)|function for @(\w+)', 'tokens', 'once');
  if ~isempty(spot)
    identifier = 'grader:syntax';
    stack = [struct('file', spot{2}, 'line', str2double(spot{1})), struct('file', {stack.file}, 'line', {stack.line})];
  elseif ~isempty(undefined)
    notes = strrep(__unimplemented__(undefined{1}), "\n", ' ');
  elseif strncmp(message, 'out of memory', 13)
    kind = 'memory';
  end
  fault = struct('kind', kind, 'message', [identifier, "\n", notes, "\n", message]);
  fault.trace = [outer_frames, grader_frames(stack)];
  in_lines = find(~cellfun('isempty', strfind({stack.file}, '.octave/0/grader_run_')), 1, 'last');
  if ~isempty(in_lines)
    fault.line = stack(in_lines).line;
  end
end

function grader_report(kind, message, frames, extras)
  grader_send_fault(struct('kind', kind, 'message', message, 'trace', {frames}), extras);
end

function grader_send_fault(fault, extras)
  grader_send([grader_head('t', 3), grader_text('s', 'error'), grader_encode(fault, 0), extras]);
end

function frames = grader_frames(stack)
  % The places in the source files, innermost last.
  plan = grader_plan();
  frames = {};
  for k = 1:min(numel(stack), 30)
    in_file = strcmp(regexprep(stack(k).file, '.*/(?=\.octave/)', ''), plan.origins(1, :));
    origin = plan.origins(:, find(in_file & [plan.origins{5, :}] <= stack(k).line, 1, 'last'));
    if ~isempty(origin)
      frames = [{{origin{2}, stack(k).line + origin{3}, origin{4}}}, frames];
    end
  end
end

function names = grader_opaque(variables)
  % Remembers which of a failed script's variables may have been strings or objects in MATLAB.
  persistent kept = ''
  if nargin
    kept = strjoin({variables(ismember({variables.class}, {'cell', 'struct', 'char', 'uint32'})).name}, ' ');
  end
  names = kept(1:min(end, 400));
end

function bytes = grader_extras(echoed, doubts = {})
  [printed, printers] = grader_console();
  if isempty(printed) && isempty(echoed) && isempty(doubts)
    bytes = uint8('N');
    return
  end
  extras = struct('printed', printed, 'printers', {printers}, 'doubts', {doubts});
  if ~isempty(echoed)
    extras.arguments = echoed{1};
  end
  bytes = grader_encode(extras, 0);
end

function [printed, printers] = grader_console(file, line, owner)
  % Standard output goes to a file. A statement that may print calls this before it runs, and after with its place.
  % With one argument it sets the limit; with outputs it hands over what was printed.
  persistent stream limit seen = 0 places = {} keys = {}
  if nargin == 1
    mlock();
    limit = file;
    stream = grader_fresh_output();
  end
  fflush(stdout);
  total = stat(stream).size;
  if total > limit
    grader_report('output', '', {}, uint8('N'));
    builtin('exit');  % an error could be caught
  end
  if nargin == 3 && total > seen
    key = sprintf('%s:%d', file, line);
    if ~any(strcmp(key, keys))
      keys{end + 1} = key;
      places{end + 1} = {file, line, owner};
    end
  end
  seen = total;
  printed = '';
  printers = places;
  if nargout && total
    frewind(stream);
    printed = fread(stream, [1, 16000], '*char');
    fclose(stream);
    stream = grader_fresh_output();
    seen = 0;
    places = keys = {};
  end
end

function stream = grader_fresh_output()
  name = [grader_plan().home, '.octave-output'];
  stream = fopen(name, 'w+');
  dup2(stream, stdout);
end
