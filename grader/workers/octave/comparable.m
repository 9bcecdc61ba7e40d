% Takes the place of `handle`, whose objects Octave cannot compare.

classdef grader_comparable < handle
  properties (Hidden)
    grader_is_marked = false;
  end
  methods
    function same = eq(one, other)
      if ~isa(one, 'grader_comparable') || ~isa(other, 'grader_comparable')
        same = false(min(builtin('size', one), builtin('size', other)));
      elseif builtin('numel', one) > 1 || builtin('numel', other) > 1
        grader_gap('arrays of objects');
      else
        one.grader_is_marked = true;
        same = other.grader_is_marked;
        one.grader_is_marked = false;
      end
    end
    function differ = ne(one, other)
      differ = ~eq(one, other);
    end
  end
end
