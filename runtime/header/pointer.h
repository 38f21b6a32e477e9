// Passes a generic pointer to a builtin, whose parameter has a type of its own.
// @begin
#ifndef WARP_DETAIL_POINTER
#ifdef __cplusplus
// It converts to whatever a builtin takes, address space included.
struct warp_detail_pointer {
  const void *address;
  template <typename T>
#if defined(__CUDA__) || defined(__CUDACC__)
  __attribute__((device, always_inline))
#endif
  operator T *() const {
    return (T *)address;
  }
};
#define WARP_DETAIL_POINTER(space, address) (warp_detail_pointer{address})
#else
#define WARP_DETAIL_POINTER(space, address)                                    \
  ((__attribute__((address_space(space))) void *)(address))
#endif
#endif
