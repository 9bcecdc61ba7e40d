"""MATLAB code, run by GNU Octave."""
