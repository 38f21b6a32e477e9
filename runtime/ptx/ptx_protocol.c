// The table of protocols. It is the only source that may name an instruction
// of the catalogue.
#include "ptx_protocol.h"

#include "ptx_mnemonic.h"

#define SCOPE " cta|cluster|gpu|sys"
#define COPY                                                                   \
  "cp async ca|cg shared|shared::cta global ?L2::64B|L2::128B|L2::256B"
#define HINTED_COPY COPY " L2::cache_hint"
#define OBJECT " ?shared|shared::cta b64"
#define SCOPED_OBJECT " ?cta|cluster ?shared|shared::cta|shared::cluster b64"
#define ARRIVE "mbarrier arrive|arrive_drop ?release|relaxed"
#define TEST "mbarrier test_wait|try_wait ?acquire|relaxed"

// The last two fields of a row.
#define ROLE(role) PTX_##role, PTX_NO_QUEUE
// clang-format off
#define BLOCK_BARRIERS(name)                                                   \
  {name " sync ?cta ?aligned", "u", ROLE(BLOCK_BARRIER)},                      \
  {name " sync|arrive ?cta ?aligned", "uu", ROLE(BLOCK_BARRIER)},              \
  {name " red popc ?cta ?aligned u32", "0=up", ROLE(BLOCK_BARRIER)},           \
  {name " red popc ?cta ?aligned u32", "0=uup", ROLE(BLOCK_BARRIER)},          \
  {name " red and|or ?cta ?aligned pred", "0=up", ROLE(BLOCK_BARRIER)},        \
  {name " red and|or ?cta ?aligned pred", "0=uup", ROLE(BLOCK_BARRIER)}
// clang-format on

const PtxProtocol ptx_protocols[] = {
    BLOCK_BARRIERS("bar"),
    BLOCK_BARRIERS("barrier"),
    {"bar warp sync", "u", ROLE(WARP_BARRIER)},

    {"fence ?sc|acq_rel|acquire|release" SCOPE, "", ROLE(FENCE)},
    {"membar cta|gl|sys", "", ROLE(FENCE)},
    {"fence proxy alias|async ?global|shared::cta|shared::cluster", "",
     ROLE(UNOBSERVED)},
    {"fence proxy tensormap::generic release" SCOPE, "", ROLE(UNOBSERVED)},
    {"fence proxy tensormap::generic acquire" SCOPE, "mu", ROLE(UNOBSERVED)},
    {"fence ?proxy ?async::generic acquire|release cluster"
     " mbarrier_init|sync_restrict::shared::cta|sync_restrict::shared::cluster",
     "", ROLE(UNOBSERVED)},
    {"membar proxy alias", "", ROLE(UNOBSERVED)},
    {"griddepcontrol wait|launch_dependents", "", ROLE(UNOBSERVED)},
    {"setmaxnreg inc|dec sync aligned u32", "u", ROLE(UNOBSERVED)},

    // After the size may come how much to read, or whether to read nothing.
    {COPY, "mmu", PTX_START_COPY, PTX_COPIES},
    {COPY, "mmuu", PTX_START_COPY, PTX_COPIES},
    {COPY, "mmup", PTX_START_COPY, PTX_COPIES},
    {HINTED_COPY, "mmux", PTX_START_COPY, PTX_COPIES},
    {HINTED_COPY, "mmuux", PTX_START_COPY, PTX_COPIES},
    {HINTED_COPY, "mmupx", PTX_START_COPY, PTX_COPIES},
    {"cp async commit_group", "", PTX_COMMIT, PTX_COPIES},
    {"cp async wait_group", "u", PTX_WAIT, PTX_COPIES},
    {"cp async wait_all", "", PTX_WAIT, PTX_COPIES},
    {"cp async mbarrier arrive ?noinc" OBJECT, "m", PTX_ARRIVE_AFTER_COPIES,
     PTX_COPIES},

    {"wgmma mma_async ...", NULL, PTX_START_PRODUCT, PTX_PRODUCTS},
    {"wgmma fence sync aligned", "", PTX_PREPARE, PTX_PRODUCTS},
    {"wgmma commit_group sync aligned", "", PTX_COMMIT, PTX_PRODUCTS},
    {"wgmma wait_group sync aligned", "u", PTX_WAIT, PTX_PRODUCTS},

    {"mbarrier init" OBJECT, "mu", ROLE(INITIALIZE)},
    {"mbarrier inval" OBJECT, "m", ROLE(INVALIDATE)},
    {ARRIVE SCOPED_OBJECT, "0=m", ROLE(ARRIVE)},
    {ARRIVE " ?expect_tx|noComplete" SCOPED_OBJECT, "0=mu", ROLE(ARRIVE)},
    {"mbarrier expect_tx ?relaxed" SCOPED_OBJECT, "mu", ROLE(EXPECT_BYTES)},
    {"mbarrier complete_tx ?relaxed" SCOPED_OBJECT, "mu", ROLE(COMPLETE_BYTES)},
    // The last operand may be a limit on the time to wait.
    {TEST SCOPED_OBJECT, "p=m0", ROLE(TEST_PHASE)},
    {TEST SCOPED_OBJECT, "p=m0u", ROLE(TEST_PHASE)},
    {TEST " parity" SCOPED_OBJECT, "p=mu", ROLE(TEST_PHASE)},
    {TEST " parity" SCOPED_OBJECT, "p=muu", ROLE(TEST_PHASE)},
    {"mbarrier pending_count b64", "u=0", ROLE(COUNT_PENDING)},
    {NULL, NULL, ROLE(UNOBSERVED)},
};

const PtxProtocol *ptx_protocol_find(Slice mnemonic) {
  for (const PtxProtocol *row = ptx_protocols; row->pattern; row++)
    if (ptx_mnemonic_fits(mnemonic, row->pattern))
      return row;
  return NULL;
}
