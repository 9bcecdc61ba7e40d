% Both ends of follow-through. python/guest/lending.py describes it; here only values and functions are lent.

function results = grader_ask(question, values, count)
  results = {grader_answer(question, values, struct())};
  if iscell(results{1})
    results = results{1};
  end
end

function value = grader_answer(question, values, named)
  request = struct('question', question, 'arguments', {values}, 'named', named);
  grader_send([grader_head('t', 3), grader_text('s', 'ask'), grader_encode(request, 0), uint8('N')]);
  grader_lender(question);
  answer = grader_receive();
  if ~strcmp(answer{1}, 'value')
    error('%s', answer{2});
  end
  value = answer{2};
end

function question = grader_lender(question)
  % The question whose reference was last asked. In a reference's own worker there is none.
  persistent kept = ''
  if nargin
    mlock();
    kept = question;
  end
  question = kept;
end

function value = grader_borrow(question, operation, target, values, count)
  request = struct('operation', operation, 'target', target, 'member', '', 'arguments', {values}, ...
                   'named', struct(), 'outputs', count);
  value = grader_answer(question, {}, request);
end

function results = grader_use(question, name, values, count)
  % In place of a function. The name may also be a variable that the student's script never sets.
  persistent fetched = struct()
  if ~isfield(fetched, name)
    fetched.(name) = grader_borrow(question, 'get', name, {}, 1);
  end
  results = {fetched.(name)};
  if is_function_handle(results{1}) || ~isempty(values)
    [results{1:max(count, 1)}] = fetched.(name)(values{:});
  end
end

function varargout = grader_call_borrowed(question, handle, varargin)
  varargout = {grader_borrow(question, 'call', struct('grader_lent', handle), varargin, nargout)};
  if nargout > 1
    varargout = varargout{1};
  end
end

function value = grader_revived(name)
  % A function that has crossed by its name. The name may come from student code, so it is never read as code.
  question = grader_lender();
  plain = regexprep(name, '.*\.', '');
  if any(strcmp(plain, grader_plan().provided))
    value = str2func(plain);
  elseif ~isempty(question)
    value = @(varargin) grader_call_borrowed(question, name, varargin{:});
  else
    value = [];
    lent = grader_lent();
    number = find(str2double(name(2:end)) == 1:numel(lent));
    if ~isempty(number)
      value = lent{number};
    end
  end
end

function lent = grader_lent(another)
  persistent kept = {}
  if nargin
    mlock();
    kept{end + 1} = another;
  end
  lent = kept;
end

function value = grader_lendable(value)
  % With a number in place of each function.
  if is_function_handle(value)
    value = struct('grader_lent', sprintf('#%d', numel(grader_lent(value))));
  elseif iscell(value)
    value = cellfun(@grader_lendable, value, 'UniformOutput', false);
  elseif isstruct(value) && isscalar(value)
    value = structfun(@grader_lendable, value, 'UniformOutput', false);
  end
end

function grader_lend(request)
  try
    if strcmp(request.operation, 'get')
      [value, is_set] = grader_variable(request.target);
      if ~is_set
        value = grader_parsed(request.target);
      end
    elseif ~strcmp(request.operation, 'call') || ~is_function_handle(request.target)
      error('only functions are lent');
    elseif isfield(request, 'outputs') && request.outputs > 1
      [value{1:min(request.outputs, 100)}] = request.target(request.arguments{:});
    else
      value = request.target(request.arguments{:});
    end
    reply = grader_encode(grader_lendable(value), 0);
    grader_send([grader_head('t', 3), grader_text('s', 'value'), reply, grader_extras({})]);
  catch failure
    grader_fail('error', failure);
  end
end
