% What a program has, and a function is refused.

function grader_value = input(~, grader_kind)
  % The prompt is no part of the output.
  grader_value = fgetl(stdin);
  if ~ischar(grader_value)
    error('input was called, but there is no more input');
  elseif nargin < 2
    grader_value = evalin('caller', ['[', grader_value, ']']);
  end
end

function exit(status = 0, varargin)
  grader_finish(merge(isnumeric(status), status, 0));
  builtin('exit');  % an error could be caught
end

function quit(varargin)
  exit(varargin{:});
end

function words = argv()
  words = grader_running().words(:);
end
