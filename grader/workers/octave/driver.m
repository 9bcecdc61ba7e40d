% Serves the requests that worker.py describes. Every name starts with grader_, to stay clear of the program's.

function grader_serve()
  crash_dumps_octave_core(false);
  ignore_function_time_stamp('all');
  missing_function_hook('');
  warning('off', 'all');
  max_recursion_depth(500);
  % Unlike MATLAB's, Octave's special matrices do not expand in `eye(3) + [1 2 3]`.
  optimize_diagonal_matrix(false);
  optimize_permutation_matrix(false);
  grader_pipe();
  grader_send(grader_text('s', 'confined'));
  while true
    request = grader_receive();
    if strcmp(request{1}, 'load')
      grader_load(request{2});
    elseif strcmp(request{1}, 'lend')
      grader_lend(request{2});
    elseif ~isempty(request{2}.command)
      grader_command(request{2});
    elseif ~isempty(request{2}.patching)
      grader_call_patched(request{2});
    else
      grader_call(request{2});
    end
  end
end

function plan = grader_plan(plan)
  persistent kept
  if nargin
    mlock();
    kept = plan;
  end
  plan = kept;
end

function grader_load(request)
  plan = eval(request.plan);
  plan.home = [pwd(), '/'];
  plan.origins = reshape([{}, plan.origins{:}], 5, []);
  grader_plan(plan);
  grader_start_afresh();
  addpath(cellfun(@(folder) [plan.home, folder], plan.folders, 'UniformOutput', false){:});
  for spare = plan.spare
    if ~exist(spare{1}{1})
      addpath([plan.home, spare{1}{2}], '-end');
    end
  end
  if ~isempty(plan.fallbacks)
    addpath([plan.home, plan.fallbacks], '-end');
  end
  grader_console(request.output_limit);
  grader_seed(request.seed, false);
  try
    if ~isempty(plan.refusal)
      error('grader:refusal', '%s', plan.refusal);
    end
    if plan.whole
      cellfun(@grader_parsed, plan.locals, 'UniformOutput', false);  % MATLAB reads all before it runs any
    end
    if ~isempty(plan.steps)
      grader_run_steps(request.stopped, 1:numel(plan.steps), true);
    end
    if ~isempty(plan.main)
      feval(plan.main, {plan.variables}(plan.script){:});
    end
    grader_send([grader_head('t', 3), grader_text('s', 'value'), uint8('N'), grader_extras({})]);
  catch failure
    grader_fail('error', failure);
  end
end

function [handle, outputs] = grader_parsed(name)
  if any(strcmp(name, grader_plan().locals))
    [handle, outputs] = grader_local(name);
  else
    handle = str2func(name);
    outputs = nargout(name);
  end
end

function [target, outputs] = grader_target(name)
  % The function that is asked for. If there is none, the request has been answered with the reason.
  plan = grader_plan();
  known = [plan.locals, plan.globals];
  target = [];
  outputs = -1;
  if isfield(grader_progress().handles, name)
    target = grader_progress().handles.(name);
  elseif any(strcmp(name, known))
    try
      [target, outputs] = grader_parsed(name);
    catch failure
      grader_fail('load', failure);
    end
  elseif ~isempty(grader_failed_need(name))
    target = @(varargin) error('grader:unmade', 'the statement that makes it failed');
  else
    grader_report('missing', strjoin(known, ' '), {}, uint8('N'));
  end
end

function may = grader_may_raise(may)
  % Whether validators are run.
  persistent kept = false
  if nargin
    mlock();
    kept = may;
  end
  may = kept;
end

function [target, outputs, doubts] = grader_requested(request)
  outputs = -1;
  doubts = {};
  if isempty(request.lines)
    [target, outputs] = grader_target(request.function);
  else
    [target, doubts] = grader_lines_target(request.lines);
  end
  if outputs < 0 || outputs > request.outputs
    outputs = request.outputs;
  end
end

function grader_call(request)
  grader_may_raise(request.may_raise);
  has_lines = ~isempty(request.lines);
  [target, outputs, doubts] = grader_requested(request);
  if isempty(target)
    return
  end
  d = request.calls{2};
  calls = eval(request.calls{1});
  head = [grader_head('t', 3), grader_text('s', 'value')];
  seeded = ~isempty(request.seeds);
  for k = 1:numel(calls)
    if seeded
      grader_seed(request.seeds{k}, request.salt);
    end
    try
      if has_lines
        results = target(calls{k}{:});
      else
        results = grader_results(target, calls{k}, outputs);
      end
      grader_send([head, grader_returned(results, request.outputs), grader_extras(calls(k)(request.echo), doubts)]);
    catch failure
      if grader_fail_call(ostrsplit(request.function, ' '), failure, doubts)
        return
      end
    end
  end
end

function results = grader_results(target, values, count)
  if count == 0
    target(values{:});
    results = {};
    if exist('ans', 'var')
      results = {ans};
    end
    return
  end
  try
    if count == 1
      result = target(values{:});
      results = {result};
    else  % in `[results{:}] = ...`, Octave 10 makes up a value for an output that was never set
      names = sprintf('r%d,', 1:count)(1:end - 1);
      eval(['[', names, '] = target(values{:}); results = {', names, '};']);
    end
  catch failure
    if ~grader_is_unset(failure)
      rethrow(failure);
    elseif count == 1
      error('grader:unset', 'unset');
    end
    results = grader_results(target, values, count - 1);  % the earlier outputs may still earn their share
  end
end

function unset = grader_is_unset(failure)
  % Octave 10 blames an output that was never set on the caller, and 7 on the line that declares it.
  frames = grader_frames(failure.stack);
  declared = isscalar(frames) && failure.stack(1).line > 1 && any(strfind(failure.message, 'near line 1,'));
  unset = any(strfind(failure.message, 'undefined')) && (isempty(frames) || declared);
end

function bytes = grader_returned(results, wanted)
  if wanted > 1
    bytes = [grader_items('t', wanted, results, 0), uint8('N')(ones(1, wanted - numel(results)))];
  elseif isempty(results)
    bytes = uint8('N');
  else
    bytes = grader_encode(results{1}, 0);
  end
end

function salt = grader_seed(seed, salted)
  % With `salted`, seeds that the program sets itself change too. Without arguments, gives what they change by.
  persistent kept = 0
  if nargin
    mlock();
    kept = seed * salted;
    rand('state', seed);
    randn('state', [seed, 1]);
  end
  salt = kept;
end
