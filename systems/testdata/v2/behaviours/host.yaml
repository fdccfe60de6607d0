format: 1
root: {priority: [{when: {invited: chat}, do: {join: chat}}, {do: idle}]}
