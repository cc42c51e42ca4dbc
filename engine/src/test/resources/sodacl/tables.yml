filter copies [paid]:
  where: state = 'paid'
checks for shop.orders:
  - values in (user_id) must exist in users (id)
  - sum(amount) same as copies [paid] in lake:
      other columns: [total]
      tolerance: 0.5%
  - schema:
      warn:
        when forbidden column present: &secret ['pass%']
        when wrong column index: {id: 0}
      fail:
        when required column missing: [id]
        when mismatching columns:
          id: bigint
          note:
        with optional columns: [note]
for each dataset T:
  datasets: [stg_%, exclude stg_tmp%]
  checks:
    - row_count > 0:
        name: ${T} has rows
