% A rubric's own lines, as a function that gives a cell of results. lines.py writes it.

function [target, doubts] = grader_lines_target(lines)
  % If the program lacks a name that they need, there is no target, and the request has been answered.
  plan = grader_plan();
  progress = grader_progress();
  known = [plan.locals, plan.globals, plan.others];
  [target, doubts, bound] = deal([], {}, struct());
  for each = lines.names(:).'
    name = each{1};
    [value, is_set] = grader_variable(name);
    is_called = any(strcmp(name, lines.called));
    if is_called && isfield(progress.handles, name)
      bound.(name) = progress.handles.(name);
    elseif is_called && any(strcmp(name, known))
      continue
    elseif is_set
      bound.(name) = value;
    elseif ~any(strcmp(name, known))
      grader_report_absence(name, [known, fieldnames(progress.live).']);
      return
    end
    for step = grader_spoilers({name})
      doubts{end + 1} = grader_step_fault('error', step);
    end
  end
  for each = lines.common(:).'
    if any(strcmp(each{1}, plan.locals))  % a local function must not hide MATLAB's own from the lines
      bound.(each{1}) = @(varargin) feval(each{1}, varargin{:});
    end
  end
  grader_install(lines.files);
  run_lines = str2func(lines.function);
  target = @(varargin) run_lines(bound, varargin{:});
end

function grader_report_absence(name, known)
  steps = grader_spoilers({name});
  if isempty(steps)
    fault = struct('kind', 'missing', 'message', strjoin(known, ' '), 'trace', {{}}, 'name', name);
    grader_send_fault(fault, uint8('N'));
  else
    faults = arrayfun(@(step) grader_step_fault('load', step), steps, 'UniformOutput', false);
    grader_send_fault(faults{1}, grader_extras({}, faults(2:end)));
  end
end

function grader_install(files)
  home = grader_plan().home;
  for file = files(:).'
    path = [home, file{1}{1}];
    if ~isfile(path)
      folder = fileparts(path);
      is_new = ~isfolder(folder) && mkdir(folder);
      grader_write(path, file{1}{2});
      if is_new
        addpath(folder, '-end');
      end
    end
  end
  rehash();
end

function grader_write(path, text)
  stream = fopen(path, 'w');
  fwrite(stream, text);
  builtin('fclose', stream);
end

function values = grader_listed(varargin)
  values = varargin;
end
