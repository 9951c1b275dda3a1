select comparisons.* from ml.comparisons
left join marts.dim_releases using (release)
where task = ? and model = 'default'
order by metric, baseline, release_index, release
