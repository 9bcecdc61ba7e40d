% Calls that are each made with some files changed, and whose steps are counted. patches.py writes the files.
% Only a program that is laid out for patching has these functions, and they take the place of any of their names.
% None of them calls mlock, since library.py locks them all.

function grader_call_patched(request)
  grader_may_raise(request.may_raise);
  d = request.calls{2};
  calls = eval(request.calls{1});
  names = ostrsplit(request.function, ' ');
  for k = 1:numel(calls)
    patch = request.patching.patches{k};
    grader_apply(patch);
    grader_entered(request.patching);
    grader_replay(names);
    if ~isempty(request.seeds)
      grader_seed(request.seeds{k}, request.salt);
    end
    is_fatal = grader_try(request, names, calls{k});
    if is_fatal && isempty(patch)
      break
    end
  end
  grader_apply([]);
end

function is_fatal = grader_try(request, names, values)
  is_fatal = true;
  [target, outputs, doubts] = grader_requested(request);
  if isempty(target)
    return
  end
  is_fatal = false;
  try
    if isempty(request.lines)
      results = grader_results(target, values, outputs);
    else
      results = target(values{:});
    end
    grader_entered(0, ':');  % the code may have caught the error that was to stop it
    returned = grader_returned(results, request.outputs);
    grader_send([grader_head('t', 3), grader_text('s', 'value'), returned, grader_extras({values}(request.echo))]);
  catch failure
    if ~grader_is_patched()
      is_fatal = grader_fail_call(names, failure, doubts);
    else  % an edit's error needs no explaining, which is slow
      message = __u8_validate__(failure.message(1:min(end, 200)));
      message = ['grader:edit', "\n", failure.identifier, "\n", message];
      grader_report('error', message, grader_frames(failure.stack), grader_extras({}));
    end
  end
end

function originals = grader_originals(originals)
  % By its path, the text of each file that the present patch has replaced.
  persistent kept = struct()
  if nargin
    kept = originals;
  end
  originals = kept;
end

function is_patched = grader_is_patched()
  is_patched = numfields(grader_originals()) > 0;
end

function grader_apply(patch)
  if isempty(patch) && ~grader_is_patched()
    return
  elseif isempty(patch)
    patch = struct('files', struct(), 'library', {{}});
  end
  home = grader_plan().home;
  earlier = grader_originals();
  originals = struct();
  for [text, path] = earlier
    if isfield(patch.files, path)
      originals.(path) = text;
    else
      grader_write([home, path], text);
    end
  end
  for [text, path] = patch.files
    if ~isfield(originals, path)
      stream = fopen([home, path], 'r');
      originals.(path) = fread(stream, Inf, '*uint8');
      builtin('fclose', stream);
    end
    grader_write([home, path], text);
  end
  if ~isempty(patch.library)
    grader_install(patch.library);
  end
  grader_originals(originals);
  builtin('clear', '-functions');  % a private function cannot be cleared by its name
end

function grader_replay(names)
  % Runs again the statements of the script that these names need, since a patch may change what they leave.
  steps = [];
  for need = grader_plan().needs
    if any(strcmp(need{1}{1}, names))
      steps = [steps, need{1}{2}{:}];
    end
  end
  if ~isempty(steps)
    builtin('clear', '-global');
    grader_start_afresh();
    grader_run_steps({}, unique(steps), false);
  end
end

function [taken, blocks] = grader_entered(steps, block)
  % The code calls this as it enters each block. Given a request's patching, it starts a new count.
  % With no arguments it tells the steps and the blocks so far, if the request asks for them.
  persistent limit = 1e6 count = 0 covers = false entered = struct()  % the first limit is for loading
  if nargin == 2
    count += steps;
    if count > limit
      error('grader:steps', 'OutOfSteps');
    elseif covers
      entered.(['at ', block]) = true;
    end
  elseif nargin == 1
    limit = steps.steps;
    covers = steps.covers;
    count = 0;
    entered = struct();
  else
    taken = count(covers);
    blocks = __fieldnames__(entered);
  end
end

function bytes = grader_extras(echoed, ~)
  [printed, printers] = grader_console();
  [taken, blocks] = grader_entered();
  if isempty(taken) && isempty(printed) && isempty(echoed)
    bytes = uint8('N');
    return
  end
  extras = struct('printed', printed, 'printers', {printers});
  if ~isempty(echoed)
    extras.arguments = echoed{1};
  end
  if ~isempty(taken)
    extras.steps = taken;
    extras.reached = grader_reached(blocks);
  end
  bytes = grader_encode(extras, 0);
end

function places = grader_reached(blocks)
  % Each block is named by its lines, a colon and its file.
  places = {};
  for block = blocks(:).'
    colon = find(block{1} == ':', 1);
    for line = sscanf(block{1}(3:colon - 1), '%d').'
      places{end + 1} = {block{1}(colon + 1:end), line};
    end
  end
end

function grader_send_fault(fault, extras)
  % An edit that cannot be loaded must not end the request, as a program that cannot does.
  if grader_is_patched() && any(strcmp(fault.kind, {'load', 'missing', 'memory'}))
    fault.kind = 'error';
    fault.message = "grader:edit\ngrader:syntax\nit cannot be loaded";
  end
  grader_send([grader_head('t', 3), grader_text('s', 'error'), grader_encode(fault, 0), extras]);
end
