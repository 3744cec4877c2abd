// Pyrotick: 2D particles and bullet hell, with the same bits on every target.
// This file is generated from the library's source. Its licence is MIT or Apache-2.0.
//
// Statuses. A call that can fail returns a PyroStatus, and pyro_message tells why. Nothing unwinds or aborts.
//
// Pointers. NULL gives PYRO_INVALID, unless a function allows it or its array is empty. Any other pointer has to be
// to as much memory as you say. None is kept after its call, except for a world's memory and files on bare metal.
// Text is UTF-8. What the library gives lasts until the same thread's next call that fails or gives text.
//
// Structs. One that is followed by a size can grow at its end, so pass its sizeof, and start it as all zeros. Zero
// is the default of every field. The other structs never change.
//
// Lists. A function that fills an array takes its capacity in items, and counts all that there are. If those are
// more, it fills what it can and gives PYRO_SHORT. To only count, pass NULL and 0.
//
// Threads. Any function can be called from any thread. Those that only read a world, as all drawing but that of LEDs
// does, run side by side. Those that change it wait their turn. On bare metal, make one call at a time.
//
// Units. Lengths are px, with x to the right and y down. Angles are degrees, clockwise from the right.
