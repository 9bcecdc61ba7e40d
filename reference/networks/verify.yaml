samples: ../../submissions/networks
marks:
  sample-dict-caches: 14
  sample-double: 14
  sample-first-try: 7.4167
  sample-global-cache: 3.75
  sample-nested: 14
  sample-unfinished: 4.3333
survivors:
  dense:
    "dz = dout * (z >= 0)": "A fair reading: the slope of relu at 0 is a matter of convention."
  nearest:
    "votes = (self.y[nearest][:, :, None] == labels).mean(axis=1)": "Equivalent: the same label has the most."
