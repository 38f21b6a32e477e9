// Passes a generic pointer to a builtin, whose parameter has a type of its own.
// @begin
#ifndef WARP_DETAIL_POINTER
#ifdef __cplusplus
// It converts to whatever a builtin takes, address space included.
struct warp_detail_pointer {
  const void *__address;
  template <typename _Type>
#if defined(__CUDA__) || defined(__CUDACC__)
  __attribute__((device, __always_inline__))
#endif
  operator _Type *() const {
    return (_Type *)__address;
  }
};
#define WARP_DETAIL_POINTER(space, __address) (warp_detail_pointer{__address})
#else
#define WARP_DETAIL_POINTER(space, __address)                                  \
  ((__attribute__((address_space(space))) void *)(__address))
#endif
#endif
