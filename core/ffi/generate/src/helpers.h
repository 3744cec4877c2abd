// ---- Making and reading numbers

// A whole number, from -32,768 to 32,767. It needs no floats.
static inline PyroFixed pyro_whole(int32_t number) {
    PyroFixed fixed = {number < -32768 ? INT32_MIN : number > 32767 ? INT32_MAX : number * 65536};
    return fixed;
}

// A pair of those.
static inline PyroVec2 pyro_whole_vec(int32_t x, int32_t y) {
    PyroVec2 pair = {pyro_whole(x), pyro_whole(y)};
    return pair;
}

// The nearest that there is to any number, or 0 for NaN.
static inline PyroFixed pyro_fixed(double number) {
    double bits = number * 65536.0 + (number < 0 ? -0.5 : 0.5);
    PyroFixed fixed = {bits >= INT32_MAX ? INT32_MAX : bits > INT32_MIN ? (int32_t)bits : bits < 0 ? INT32_MIN : 0};
    return fixed;
}

// A pair of those.
static inline PyroVec2 pyro_vec(double x, double y) {
    PyroVec2 pair = {pyro_fixed(x), pyro_fixed(y)};
    return pair;
}

// The same number as a double.
static inline double pyro_double(PyroFixed number) { return number.bits / 65536.0; }

// A time from seconds. What is negative or NaN is none, and more than an hour is one.
static inline PyroTime pyro_seconds(double seconds) {
    PyroTime time = {seconds > 0 ? (uint64_t)((seconds < 3600 ? seconds : 3600) * 1e9 + 0.5) : 0};
    return time;
}

// The same with no floats.
static inline PyroTime pyro_microseconds(uint32_t microseconds) {
    PyroTime time = {(uint64_t)microseconds * 1000};
    return time;
}
