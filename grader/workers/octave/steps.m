% Runs the statements of a script's body that its functions need, going past any that fails.
% Each is a function of its own, so the script's variables are kept between them in grader_progress.

function progress = grader_progress(progress)
  persistent kept
  if nargin
    mlock();
    kept = progress;
  end
  progress = kept;
end

function grader_run_steps(stopped)
  plan = grader_plan();
  grader_progress(struct('failures', {cell(size(plan.steps))}, 'variables', struct(), 'handles', struct()));
  for step = 1:numel(plan.steps)
    place = plan.steps{step};
    try
      for earlier = stopped(:).'
        if isequal(earlier{1}(1:2)(:), place(:))
          error('grader:stopped', '%s', earlier{1}{3});
        end
      end
      grader_send([grader_head('t', 3), grader_text('s', 'step'), grader_encode(place, 0), uint8('N')]);
      feval(sprintf('grader_step_%d', step));
    catch failure
      progress = grader_progress();
      progress.failures{step} = failure;
      grader_progress(progress);
    end
    [~] = grader_console();  % what the body prints is no call's
  end
  cd(plan.home);
end

function code = grader_restoring()
  % Code that gives a step the variables that the earlier ones left.
  code = '';
  for [variable, name] = grader_progress().variables
    if variable.is_global
      code = [code, 'global ', name, '; '];
    else
      code = [code, name, ' = grader_progress().variables.', name, '.value; '];
    end
  end
end

function grader_keep(name, value, is_global)
  progress = grader_progress();
  if is_function_handle(value)
    if any(strcmp(name, grader_plan().asked))
      value = str2func(name);
    end
    progress.handles.(name) = value;  % it stays the answer even if its name is later given to a result
  end
  progress.variables.(name) = struct('value', {value}, 'is_global', is_global);
  grader_progress(progress);
  assignin('base', name, value);  % where evalin looks for a script's variables
end

function [failure, place, has_empty_global] = grader_failed_need(name)
  % The first failure among the steps that this function needs.
  [failure, place, has_empty_global] = deal([], {}, false);
  for need = grader_plan().needs
    if strcmp(need{1}{1}, name) && ~isempty(need{1}{2})
      failures = grader_progress().failures;
      steps = [need{1}{2}{:}];
      step = steps(find(~cellfun('isempty', failures(steps)), 1));
      if ~isempty(step)
        [failure, place] = deal(failures{step}, [grader_plan().steps{step}, {''}]);
        has_empty_global = any(cellfun(@grader_is_empty_global, need{1}{3}));
      end
    end
  end
end

function grader_empty = grader_is_empty_global(grader_name)
  eval(['global ', grader_name]);
  grader_empty = isempty(eval(grader_name));
end

function path = grader_path(path)
  % A file that is not there, such as one on the student's own disk, is the handed-in or provided one of its name.
  if ~ischar(path) || ~isrow(path) || isfile(path)
    return
  end
  plan = grader_plan();
  wanted = regexprep(path, '.*[/\\]', '');
  names = regexprep(plan.data, '.*/', '');
  found = find(strcmpi(names, wanted) | strcmpi(names, [wanted, '.mat']), 1);
  if ~isempty(found)
    path = [plan.home, plan.data{found}];
  end
end

function varargout = cd(varargin)
  % A folder on the student's own disk is not here. Only a rubric's whole-file run holds that against them.
  try
    [varargout{1:nargout}] = builtin('cd', varargin{:});
  catch failure
    if grader_plan().whole
      rethrow(failure);
    end
    varargout = {pwd()}(1:nargout);
  end
end

function run(script)
  % The script is on the path, and not where the student had it.
  evalin('caller', [regexprep(script, '.*[/\\]|\.m$', ''), ';']);
end
