with

calendar as (select * from {{ ref('int_calendar') }}),

releases as (select * from {{ ref('int_release_windows') }})

select
    calendar.release,
    calendar.release_date,
    releases.release_index,
    calendar.release != releases.release as is_borrowed
from calendar
asof inner join releases on calendar.release_date <= releases.release_date
