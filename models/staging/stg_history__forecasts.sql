select * from {{ source('history', 'forecasts') }}
