// The rules' names as constants: rules::BankConflict is "bank-conflict".

#ifndef WARPLINT_CORE_RULENAMES_H
#define WARPLINT_CORE_RULENAMES_H

namespace warplint::rules {

#define CHECK(Id, Name, ...) inline constexpr const char *Id = Name;
#define RAISED CHECK
#include "warplint/Core/Checks.def"

} // namespace warplint::rules

#endif
