// clang's CUDA intrinsics include the SDK's file of this name. The functions in
// that file are NVIDIA's and not clang's, so an audit of clang has none.
