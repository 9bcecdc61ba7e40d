% Runs the work as a program, and reads what it printed and wrote.

function command = grader_running(command)
  persistent kept
  if nargin
    mlock();
    kept = command;
  end
  command = kept;
end

function grader_command(request)
  plan = grader_plan();
  [words, text] = eval(request.calls{1}){1}{:};
  for source = request.command
    if isfile(source{1})  % a copy that was handed in is no answer
      unlink(source{1});
    end
  end
  grader_write('.octave-input', text);
  dup2(fopen('.octave-input', 'r'), stdin);
  dup2(fopen('.octave-errors', 'w'), stderr);
  grader_running(struct('words', {words}, 'sources', {request.command}));
  grader_seed(request.seeds{1}, request.salt);
  if ~isempty(request.patching)
    grader_entered(request.patching);  % starts the count of steps
  end
  given = {};
  if plan.script
    given = {struct()};
  elseif plan.takes_words
    given = words;
  end
  try
    feval(plan.entry, given{:});
    grader_finish(0);
  catch failure
    grader_fail('error', failure);
  end
end

function grader_finish(status)
  sources = grader_running().sources;
  if status && ~any(strcmp(sources, 'status'))
    grader_report('error', sprintf('grader:status\n\nit ended with status %d', status), {}, grader_extras({}));
    return
  end
  grader_flush();
  reply = grader_head('l', numel(sources));
  files = struct('stdout', '.octave-output', 'stderr', '.octave-errors');
  for source = sources
    name = source{1};
    if isfield(files, name)
      name = files.(name);
    end
    path = [grader_plan().home, name];
    if strcmp(name, 'status')
      reply = [reply, grader_encode(int64(status), 0)];
    elseif isfile(path)
      text = fread(fopen(path, 'r'), [1, 2 ^ 24], '*char');
      reply = [reply, grader_text('s', __u8_validate__(['', text]))];
    else
      reply = [reply, uint8('N')];
    end
  end
  grader_send([grader_head('t', 3), grader_text('s', 'value'), reply, grader_extras({})]);
end
