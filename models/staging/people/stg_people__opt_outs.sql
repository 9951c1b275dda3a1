select distinct
    name,
    email
from {{ source('people', 'opt_outs') }}
