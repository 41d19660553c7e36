"""Prints a GLSL compute shader of N functions, with branches, loops and arrays for an optimizer to work on."""

import random
import sys


def function(index, rng):
    a, b, c = (f"{rng.uniform(0.1, 2):.3f}" for _ in range(3))
    return f"""
vec4 stage{index}(vec4 value) {{
  vec4 taps[3];
  for (int i = 0; i < 3; i++) taps[i] = value.yzwx * {a} + float(i);
  if (dot(value, value) > {b}) value = normalize(taps[0] + taps[2]);
  else value = mix(taps[1], sqrt(abs(value)), {c});
  return clamp(value * {b} + taps[{rng.randrange(3)}], -8.0, 8.0);
}}"""


def main(count):
    rng = random.Random(1)
    print("#version 450\nlayout(local_size_x = 8) in;\nshared vec4 results[8];")
    for index in range(count):
        print(function(index, rng))
    print("\nvoid main() {\n  vec4 value = vec4(gl_GlobalInvocationID, 1.0);")
    for index in range(count):
        print(f"  value = stage{index}(value);")
    # Reading a neighbour's result keeps the work from being optimized away.
    print("  results[gl_LocalInvocationIndex] = value;\n  barrier();")
    print("  results[gl_LocalInvocationIndex] += results[7u - gl_LocalInvocationIndex];\n}")


if __name__ == "__main__":
    main(int(sys.argv[1]))
