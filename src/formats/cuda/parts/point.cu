// One scenario: what to run, and how to time it.
struct Point {
  void (*launch)(const Work &, Value *const *inputs, Value *output);
  Work work;
  int iterations;
  Sync sync;
  bool spin;
  int timedStages;
  int backlog;
  double hostWorkMs;
  size_t samples;
  const char *json;  // The same settings, as the lab names them.
  const char *kernelText;
  const char *label;  // What sets it apart in the printed table.
};
