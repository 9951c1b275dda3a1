select
    name,
    email,
    developer,
    min({{ origin_precedence() }}) as precedence
from {{ source('people', 'aliases') }}
group by name, email, developer
