% Runs statements of a script's body, going past any that fails.
% Each is a function of its own, so the script's variables are kept between them in grader_progress.

function progress = grader_progress(progress)
  persistent kept
  if nargin
    mlock();
    kept = progress;
  end
  progress = kept;
end

function grader_start_afresh()
  grader_progress(struct('failures', {cell(size(grader_plan().steps))}, 'live', struct(), 'globals', {{}}, ...
                         'cleared', struct(), 'handles', struct(), 'spoiled', struct(), 'lost', []));
end

function grader_run_steps(stopped, steps, announces)
  plan = grader_plan();
  has_failed = false;
  for step = steps
    place = plan.steps{step};
    try
      for earlier = stopped(:).'
        if isequal(earlier{1}(1:2)(:), place(:))
          error('grader:stopped', '%s', earlier{1}{3});
        end
      end
      if announces
        grader_send([grader_head('t', 3), grader_text('s', 'step'), grader_encode(place, 0), uint8('N')]);
      end
      feval(sprintf('grader_step_%d', step));
    catch failure
      progress = grader_progress();
      progress.failures{step} = failure;
      grader_progress(progress);
      has_failed = true;
    end
    if has_failed
      grader_spoil(step);
    end
    for replaced = plan.replaced
      if replaced{1}{1} == step
        grader_replace(replaced{1}{2});
      end
    end
    [~] = grader_console();  % what the body prints is no call's
  end
  if ~strcmp([pwd(), '/'], plan.home)  % cd is slow, since it reads the whole path again
    cd(plan.home);
  end
end

function code = grader_restoring(globals = grader_progress().globals)
  % Code that gives a step the variables that the earlier ones left.
  names = __fieldnames__(grader_progress().live);
  code = '';
  for name = globals(:).'
    code = [code, 'global ', name{1}, '; '];
    names(strcmp(names, name{1})) = {'~'};
  end
  if numel(names) > numel(globals)
    code = [code, '[', sprintf('%s,', names{:})(1:end - 1), '] = struct2cell(grader_progress().live){:};'];
  end
end

function code = grader_keeping(names)
  % Code that hands a step's variables to grader_keep.
  code = 'grader_keep({}, []);';
  if ~isempty(names)
    code = ['grader_keep({', sprintf("'%s' ", names{:}), '}, [', sprintf("isglobal('%s') ", names{:}), ']', ...
            sprintf(', %s', names{:}), ');'];
  end
end

function grader_keep(names, are_global, varargin)
  progress = grader_progress();
  for k = find(cellfun('isclass', varargin, 'function_handle'))(:).'
    if any(strcmp(names{k}, grader_plan().asked))
      varargin{k} = str2func(names{k});
    end
    progress.handles.(names{k}) = varargin{k};  % it stays the answer even if its name is later given to a result
  end
  live = cell2struct(varargin(:), names(:), 1);
  earlier = __fieldnames__(progress.live);
  for name = earlier(~isfield(live, earlier))(:).'  % one part of a script often clears the last one's answers
    progress.cleared.(name{1}) = progress.live.(name{1});
  end
  progress.live = live;
  progress.globals = names(logical(are_global));
  grader_progress(progress);
  evalin('base', grader_restoring({}));  % where evalin looks for a script's variables
end

function [value, is_set] = grader_variable(name)
  progress = grader_progress();
  [value, is_set] = deal([], true);
  if isfield(progress.live, name)
    value = progress.live.(name);
  elseif isfield(progress.cleared, name)
    value = progress.cleared.(name);
  else
    is_set = false;
  end
end

function grader_replace(name)
  % By the reference's value, if that can be had.
  try
    value = grader_borrow(grader_plan().borrowed.(name), 'get', name, {}, 1);
  catch
    return
  end
  progress = grader_progress();
  progress.live.(name) = value;
  progress.spoiled.(name) = [];
  grader_progress(progress);
end

function grader_spoil(step)
  % Notes, for each variable that the step changes, which failed steps it depends on.
  progress = grader_progress();
  flow = grader_plan().flow{step};
  read = regexp(flow{1}, '\S+', 'match');
  changed = regexp(flow{2}, '\S+', 'match');
  failure = progress.failures{step};
  spoilers = grader_spoilers(read);
  if ~isempty(failure) && any(strfind(failure.message, 'undefined'))
    spoilers = [spoilers, progress.lost];
  end
  spoilers = unique([spoilers, step(~isempty(failure))]);
  for name = changed
    if strcmp(name{1}, '*')
      progress.lost = [progress.lost, step(~isempty(failure))];
    else
      progress.spoiled.(name{1}) = spoilers(1:min(end, 10));
    end
  end
  grader_progress(progress);
end

function steps = grader_spoilers(names)
  progress = grader_progress();
  steps = [];
  for name = names(isfield(progress.spoiled, names))(:).'
    steps = [steps, progress.spoiled.(name{1})];
  end
  steps = steps(:).';  % Octave 10 goes once through a loop over an empty column
end

function fault = grader_step_fault(kind, step)
  failure = grader_progress().failures{step};
  has_place = ~isempty(grader_frames(failure.stack));
  fault = grader_fault(kind, failure, {[grader_plan().steps{step}, {''}]}(~has_place));
end

function [failure, place, has_empty_global] = grader_failed_need(names)
  % The first failure among the steps that one of these functions needs.
  [failure, place, has_empty_global] = deal([], {}, false);
  for need = grader_plan().needs
    if any(strcmp(need{1}{1}, names)) && ~isempty(need{1}{2})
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

function grader_is_empty = grader_is_empty_global(grader_name)
  eval(['global ', grader_name]);
  grader_is_empty = isempty(eval(grader_name));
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
