// One row for each ordinary instruction: its modifiers, operands and function.
#include "sim_opcodes.h"

#include "sim_address.h"
#include "sim_compare.h"
#include "sim_float.h"
#include "sim_integer.h"

#define BITS " b16|b32|b64"
#define SIGNED " s16|s32|s64"
#define INTEGER SIGNED "|u16|u32|u64"
#define WORD " s32|u32"
#define LONG WORD "|s64|u64"
#define ANY_INTEGER INTEGER "|s8|u8"
#define HALF " f16|f16x2|bf16|bf16x2"
#define FLOAT HALF "|f32|f64"
#define SCALAR_FLOAT " f16|bf16|f32|f64"
#define SCALAR INTEGER "|b16|b32|b64|f32|f64"
#define STORED SCALAR "|b8|s8|u8"

#define ROUND "rn|rz|rm|rp"
#define ROUND_INTEGRAL "rni|rzi|rmi|rpi"
#define ORDER " eq|ne|lt|le|gt|ge|lo|ls|hi|hs"
#define FLOAT_ORDER " eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan ?ftz"
#define COMBINE " and|or|xor"

#define SPACE "global|shared|shared::cta|shared::cluster|const|local|param"
#define SCOPE "cta|cluster|gpu|sys"
#define ACCESS                                                                 \
  " ?" SPACE "|param::entry|param::func ?" SCOPE " ?v2|v4|v8"                  \
  " ?L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last"      \
  "|L1::no_allocate" STORED
#define ATOMIC                                                                 \
  " ?relaxed|acquire|release|acq_rel ?" SCOPE " ?global|shared|shared::cta"
#define PREFETCH " ?L2::64B|L2::128B|L2::256B"

// The last three fields of a row.
#define ALL(name) sim_##name, SIM_SPOILS_ALL, SIM_COMPUTE
#define UPWARD(name) sim_##name, SIM_SPOILS_UPWARD, SIM_COMPUTE
#define PRODUCT(name) sim_##name, SIM_SPOILS_PRODUCT, SIM_COMPUTE
#define COPIES(name) sim_##name, SIM_SPOILS_COPIES, SIM_COMPUTE
#define TEST(name) sim_##name, SIM_SPOILS_TEST, SIM_COMPUTE
#define PICKS(name) sim_##name, SIM_SPOILS_CHOICE, SIM_COMPUTE
#define HALVES(name) sim_##name, SIM_SPOILS_HALF, SIM_COMPUTE
#define ACTION(action) NULL, SIM_SPOILS_ALL, SIM_##action
// clang-format off
#define UPDATE(pattern, name, spread)                                          \
  {"atom " pattern ATOMIC, "0=m0", sim_##name, spread, SIM_ATOMIC},            \
  {"red " pattern ATOMIC, "m0", sim_##name, spread, SIM_ATOMIC}
// clang-format on

const SimOpcode sim_opcodes[] = {
    // Integer arithmetic.
    {"add" INTEGER "|s16x2|u16x2", "0=00", UPWARD(integer_add)},
    {"add sat s32", "0=00", ALL(integer_add)},
    {"add cc" LONG, "0=00", UPWARD(integer_add)},
    {"addc ?cc" LONG, "0=00c", UPWARD(integer_add)},
    {"sub" INTEGER, "0=00", UPWARD(integer_subtract)},
    {"sub sat s32", "0=00", ALL(integer_subtract)},
    {"sub cc" LONG, "0=00", UPWARD(integer_subtract)},
    {"subc ?cc" LONG, "0=00c", UPWARD(integer_subtract_with_carry)},
    {"mul lo" INTEGER, "0=00", PRODUCT(integer_multiply)},
    {"mul hi" INTEGER, "0=00", ALL(integer_multiply)},
    {"mul wide s16|u16|s32|u32", "w=00", PRODUCT(integer_multiply)},
    {"mad lo" INTEGER, "0=000", PRODUCT(integer_multiply)},
    {"mad hi" INTEGER, "0=000", ALL(integer_multiply)},
    {"mad hi sat s32", "0=000", ALL(integer_multiply)},
    {"mad wide s16|u16|s32|u32", "w=00w", PRODUCT(integer_multiply)},
    {"mad lo|hi cc" LONG, "0=000", ALL(integer_multiply)},
    {"madc lo|hi ?cc" LONG, "0=000c", ALL(integer_multiply)},
    {"mul24 lo|hi" WORD, "0=00", ALL(integer_multiply24)},
    {"mad24 lo|hi" WORD, "0=000", ALL(integer_multiply24)},
    {"mad24 hi sat s32", "0=000", ALL(integer_multiply24)},
    {"sad" INTEGER, "0=000", ALL(integer_add_distance)},
    {"vabsdiff4 u32 u32 u32", "0=000", ALL(integer_byte_distances)},
    {"vabsdiff4 u32 u32 u32 add", "0=000", ALL(integer_add_byte_distances)},
    {"div" INTEGER, "0=00", ALL(integer_divide)},
    {"rem" INTEGER, "0=00", ALL(integer_remainder)},
    {"abs" SIGNED, "0=0", ALL(integer_absolute)},
    {"neg" SIGNED, "0=0", UPWARD(integer_negate)},
    {"min" INTEGER "|s16x2|u16x2", "0=00", ALL(integer_minimum)},
    {"min relu s32|s16x2", "0=00", ALL(integer_minimum)},
    {"max" INTEGER "|s16x2|u16x2", "0=00", ALL(integer_maximum)},
    {"max relu s32|s16x2", "0=00", ALL(integer_maximum)},
    {"dp4a" WORD WORD, "u=uuu", ALL(integer_dot4)},
    {"dp2a lo|hi" WORD WORD, "u=uuu", ALL(integer_dot2)},

    // Bits.
    {"mov" SCALAR "|pred", "0=0", COPIES(integer_copy)},
    {"mov v2|v4|v8" SCALAR, "v=v", ACTION(MOVE_VECTOR)},
    {"and" BITS "|pred", "0=00", COPIES(integer_and)},
    {"or" BITS "|pred", "0=00", COPIES(integer_or)},
    {"xor" BITS "|pred", "0=00", COPIES(integer_xor)},
    {"not" BITS "|pred", "0=0", COPIES(integer_not)},
    {"cnot" BITS, "0=0", ALL(integer_is_zero)},
    {"lop3 b32", "0=000k", COPIES(integer_look_up)},
    {"shl" BITS, "0=0k", COPIES(integer_shift_left)},
    {"shr" INTEGER "|b16|b32|b64", "0=0k", COPIES(integer_shift_right)},
    {"shf l|r clamp|wrap b32", "0=00k", COPIES(integer_funnel)},
    {"popc b32|b64", "u=0", ALL(integer_count_ones)},
    {"clz b32|b64", "u=0", ALL(integer_leading_zeros)},
    {"bfind ?shiftamt" LONG, "u=0", ALL(integer_find_top)},
    {"brev b32|b64", "0=0", COPIES(integer_reverse)},
    {"bfe" LONG, "0=0kk", COPIES(integer_extract)},
    {"bfi b32|b64", "0=00kk", COPIES(integer_insert)},
    {"bmsk clamp|wrap b32", "0=uu", ALL(integer_mask)},
    {"szext clamp|wrap" WORD, "0=0k", COPIES(integer_extend)},
    {"prmt b32 ?f4e|b4e|rc8|ecl|ecr|rc16", "0=00k", COPIES(integer_permute)},

    // Floats.
    {"add ?" ROUND " ?ftz ?sat" FLOAT "|f32x2", "0=00", ALL(float_add)},
    {"sub ?" ROUND " ?ftz ?sat" FLOAT "|f32x2", "0=00", ALL(float_subtract)},
    {"mul ?" ROUND " ?ftz ?sat" FLOAT "|f32x2", "0=00", ALL(float_multiply)},
    {"fma " ROUND " ?ftz ?sat|relu" FLOAT "|f32x2", "0=000", ALL(float_fused)},
    {"mad " ROUND " ?ftz ?sat f32|f64", "0=000", ALL(float_fused)},
    {"div approx|full|" ROUND " ?ftz f32|f64", "0=00", ALL(float_divide)},
    {"rcp approx|" ROUND " ?ftz f32|f64", "0=0", ALL(float_reciprocal)},
    {"sqrt approx|" ROUND " ?ftz f32|f64", "0=0", ALL(float_root)},
    {"rsqrt approx ?ftz f32|f64", "0=0", ALL(float_reciprocal_root)},
    {"sin approx ?ftz f32", "0=0", ALL(float_sine)},
    {"cos approx ?ftz f32", "0=0", ALL(float_cosine)},
    {"lg2 approx ?ftz f32", "0=0", ALL(float_logarithm)},
    {"ex2 approx ?ftz" HALF "|f32", "0=0", ALL(float_exponential)},
    {"tanh approx" HALF "|f32", "0=0", ALL(float_hyperbolic_tangent)},
    {"abs ?ftz" FLOAT, "0=0", ALL(float_absolute)},
    {"neg ?ftz" FLOAT, "0=0", ALL(float_negate)},
    {"copysign f32|f64", "0=00", COPIES(float_copy_sign)},
    {"min ?ftz ?NaN" FLOAT, "0=00", ALL(float_minimum)},
    {"min ?ftz ?NaN xorsign abs" HALF "|f32", "0=00", ALL(float_minimum)},
    {"min ?ftz ?NaN f32", "0=000", ALL(float_minimum3)},
    {"max ?ftz ?NaN" FLOAT, "0=00", ALL(float_maximum)},
    {"max ?ftz ?NaN xorsign abs" HALF "|f32", "0=00", ALL(float_maximum)},
    {"max ?ftz ?NaN f32", "0=000", ALL(float_maximum3)},
    {"testp finite|infinite|number|notanumber|normal|subnormal f32|f64", "p=0",
     ALL(float_classify)},

    // Comparison and selection.
    {"setp" ORDER INTEGER "|b16|b32|b64", "P=00", TEST(compare_to_predicate)},
    {"setp" ORDER COMBINE INTEGER "|b16|b32|b64", "P=00p",
     TEST(compare_to_predicate)},
    {"setp" FLOAT_ORDER FLOAT, "P=00", TEST(compare_to_predicate)},
    {"setp" FLOAT_ORDER COMBINE FLOAT, "P=00p", TEST(compare_to_predicate)},
    {"set" ORDER WORD "|f32" INTEGER "|b16|b32|b64", "0=11",
     TEST(compare_to_value)},
    {"set" ORDER COMBINE WORD "|f32" INTEGER "|b16|b32|b64", "0=11p",
     TEST(compare_to_value)},
    {"set" FLOAT_ORDER HALF "|f32|s16|u16|s32|u32" FLOAT, "0=11",
     TEST(compare_to_value)},
    {"set" FLOAT_ORDER COMBINE HALF "|f32|s16|u16|s32|u32" FLOAT, "0=11p",
     TEST(compare_to_value)},
    {"selp" SCALAR, "0=00p", PICKS(integer_select)},
    {"slct ?ftz" SCALAR " s32|f32", "0=001", PICKS(compare_and_select)},

    // Conversion.
    {"cvt" ANY_INTEGER ANY_INTEGER, "0=1", COPIES(integer_convert)},
    {"cvt sat" ANY_INTEGER ANY_INTEGER, "0=1", ALL(integer_convert)},
    {"cvt pack sat s16|u16 s32", "u=11", ALL(integer_pack)},
    {"cvt pack sat s8|u8 s32 b32", "u=112", ALL(integer_pack)},
    {"cvt " ROUND " ?ftz ?sat" SCALAR_FLOAT ANY_INTEGER, "0=1",
     ALL(float_from_integer)},
    {"cvt " ROUND_INTEGRAL " ?ftz ?sat" ANY_INTEGER SCALAR_FLOAT, "0=1",
     ALL(float_to_integer)},
    {"cvt ?" ROUND "|" ROUND_INTEGRAL " ?ftz ?sat" SCALAR_FLOAT SCALAR_FLOAT,
     "0=1", ALL(float_convert)},
    {"cvt rn|rz ?relu ?satfinite f16|bf16 f32", "0=1", ALL(float_convert)},
    {"cvt rn|rz ?relu ?satfinite f16x2|bf16x2 f32", "0=11",
     HALVES(float_convert_pair)},
    {"cvta ?to " SPACE " u64", "0=0", UPWARD(address_convert)},
    {"isspacep global|shared|shared::cta|shared::cluster|const|local", "p=x",
     ALL(address_is_in_space)},

    // Memory. The last operand of an access with a cache hint is its policy.
    {"ld ?weak|volatile|relaxed|acquire ?ca|cg|cs|lu|cv ?nc" PREFETCH ACCESS,
     "v=m", ACTION(LOAD)},
    {"ld ?weak|relaxed|acquire ?ca|cg|cs|lu|cv ?nc L2::cache_hint" PREFETCH
         ACCESS,
     "v=mx", ACTION(LOAD)},
    {"st ?weak|relaxed|release ?wb|cg|cs|wt L2::cache_hint" ACCESS, "mvx",
     ACTION(STORE)},
    {"createpolicy fractional L2::evict_last|L2::evict_normal|L2::evict_first"
     "|L2::evict_unchanged b64",
     "0=u", ALL(integer_copy)},
    {"ldu ?global ?v2|v4" STORED, "v=m", ACTION(LOAD)},
    {"st ?weak|volatile|relaxed|release ?wb|cg|cs|wt" ACCESS, "mv",
     ACTION(STORE)},
    UPDATE("add" LONG, integer_add, SIM_SPOILS_UPWARD),
    UPDATE("add f32|f64", float_atomic_add, SIM_SPOILS_ALL),
    UPDATE("add noftz" HALF, float_add, SIM_SPOILS_ALL),
    UPDATE("min" LONG, integer_minimum, SIM_SPOILS_ALL),
    UPDATE("max" LONG, integer_maximum, SIM_SPOILS_ALL),
    UPDATE("inc u32", integer_increment, SIM_SPOILS_ALL),
    UPDATE("dec u32", integer_decrement, SIM_SPOILS_ALL),
    UPDATE("and b32|b64", integer_and, SIM_SPOILS_COPIES),
    UPDATE("or b32|b64", integer_or, SIM_SPOILS_COPIES),
    UPDATE("xor b32|b64", integer_xor, SIM_SPOILS_COPIES),
    {"atom exch b32|b64" ATOMIC, "0=m0", sim_integer_exchange,
     SIM_SPOILS_COPIES, SIM_ATOMIC},
    {"atom cas" BITS ATOMIC, "0=m00", sim_integer_swap_if_equal, SIM_SPOILS_ALL,
     SIM_ATOMIC},
    {"prefetch ?global|local L1|L2", "m", ACTION(NOTHING)},
    {"nanosleep u32", "0", ACTION(NOTHING)},

    // Control.
    {"bra ?uni", "l", ACTION(BRANCH)},
    {"brx idx ?uni", "ul", ACTION(BRANCH)},
    {"call ?uni", "*", ACTION(CALL)},
    {"ret ?uni", "", ACTION(RETURN)},
    {"exit", "", ACTION(EXIT)},
    {"trap", "", ACTION(TRAP)},
    {"brkpt", "", ACTION(TRAP)},
    {NULL, NULL, ACTION(NOTHING)},
};
