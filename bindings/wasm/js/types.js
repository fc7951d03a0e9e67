// The types are in types.d.ts. This file lets the entry points export them.

export {};
