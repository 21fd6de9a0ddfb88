// The bodies, for kernels that only read them. Those that move come first.

var<storage, read> bodies: array<Body>;
